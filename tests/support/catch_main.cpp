#ifdef WICK_CATCH2_SINGLE_HEADER
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#else
#include <catch2/catch_session.hpp>
#endif

int main(int argc, char** argv) { return Catch::Session{}.run(argc, argv); }
