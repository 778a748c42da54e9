"""The Conan 2 recipe. From the project's root: conan create . --build=missing"""

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, cmake_layout


class Wick(ConanFile):
    name = "wick"
    description = "A header-only C++20 particle engine"
    license = "MIT"
    package_type = "header-library"
    settings = "os", "arch", "compiler", "build_type"
    options: Any = {"json": [True, False]}  # Conan turns it into an object.
    default_options = {"json": True}
    exports_sources = "CMakeLists.txt", "LICENSE", "cmake/*", "include/*", "src/*"
    generators = "CMakeDeps", "CMakeToolchain"

    def set_version(self) -> None:
        text = Path(str(self.recipe_folder), "include/wick/version.hpp").read_text()
        self.version = ".".join(re.findall(r"#define WICK_VERSION_\w+ (\d+)", text))

    def requirements(self) -> None:
        self.requires("glm/[>=0.9.9.8 <2]")
        if self.options.json:
            self.requires("nlohmann_json/[>=3.10 <4]")

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def package_id(self) -> None:
        self.info.clear()

    def build(self) -> None:
        CMake(self).configure(variables={"WICK_BUILD_EXAMPLES": False, "WICK_BUILD_TESTS": False})

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        # wick's own package file adds the libraries that a game's build compiles. One of Conan's could not.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["share/cmake/wick"]
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
