// Sanitizers lose track of the OpenGL driver once it is unloaded, and take what it held for leaks.

#include <dlfcn.h>

extern "C" int dlclose(void* /*library*/) noexcept {
    return 0;
}
