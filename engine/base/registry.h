#pragma once

/// Declares and calls a function of the enclosing namespace, so that an entry of a registry is one line and
/// needs no header.
#define DAUB_REGISTER(Type, function)                                                                        \
    [] {                                                                                                     \
        extern Type function(); /* NOLINT(bugprone-macro-parentheses) */                                     \
        return function();                                                                                   \
    }()
