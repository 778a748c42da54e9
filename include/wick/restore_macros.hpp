// Brings back the macros that hide_macros.hpp hid. It has no include guard.

#pragma pop_macro("emit")
#pragma pop_macro("forever")
