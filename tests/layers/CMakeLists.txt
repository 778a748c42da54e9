set(check ${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/include/wick -P ${check})

# The check has to notice each kind of mistake, shown to it in a library of one header.
function(expect_refusal name header included)
    set(root ${CMAKE_CURRENT_BINARY_DIR}/${name}/wick)
    file(WRITE ${root}/${header} "#include ${included}\n")
    add_test(NAME layers.refuses_${name} COMMAND ${CMAKE_COMMAND} -DROOT=${root} -P ${check})
    set_tests_properties(layers.refuses_${name} PROPERTIES
        PASS_REGULAR_EXPRESSION "${header} must not include ${included}")
endfunction()

expect_refusal(later_layer math/a.hpp <wick/core/b.hpp>)
expect_refusal(relative_path core/a.hpp \"../world/b.hpp\")
expect_refusal(engine_in_module modules/a.hpp <wick/simulation/b.hpp>)
expect_refusal(kernel_in_step simulation/a.hpp <wick/kernels/b.hpp>)
expect_refusal(old_path world/a.hpp <wick/core/emitter.hpp>)
expect_refusal(umbrella modules/a.hpp <wick/wick.hpp>)
expect_refusal(io_in_umbrella wick.hpp <wick/io/b.hpp>)
expect_refusal(json_outside_io world/a.hpp <nlohmann/json.hpp>)
expect_refusal(other_library io/a.hpp <GLFW/glfw3.h>)
expect_refusal(heavy_controls controls.hpp <wick/world/world.hpp>)
expect_refusal(heavy_api world/api/a.hpp \"../play.hpp\")
expect_refusal(heavy_fwd fwd.hpp <vector>)

set(root ${CMAKE_CURRENT_BINARY_DIR}/stale_name/wick)
file(WRITE ${root}/fwd.hpp "class Gone;\n")
add_test(NAME layers.refuses_stale_name COMMAND ${CMAKE_COMMAND} -DROOT=${root} -P ${check})
set_tests_properties(layers.refuses_stale_name PROPERTIES PASS_REGULAR_EXPRESSION "of fwd.hpp: class Gone")
