// Compiles only if wick::json brings the headers of both libraries.
#include <nlohmann/json_fwd.hpp>
#include <wick/core/billboard.hpp>

using LoadBillboard = wick::Billboard (*)(const nlohmann::json&);
