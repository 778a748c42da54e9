#pragma once

// What Qt's and Unreal's headers do to the headers that follow them.

// NOLINTBEGIN
#define slots
#define signals public
#define emit
#define forever for (;;)
#define foreach(variable, container) for (variable : container)
#define check(condition)                                                                                     \
    {                                                                                                        \
        static_cast<void>(condition);                                                                        \
    }
#define verify(condition) check(condition)
#define ensure(condition) (condition)
#define WICK_ASSERT(condition) check(condition)
// NOLINTEND
