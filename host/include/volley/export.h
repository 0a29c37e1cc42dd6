// What the library shows to a game, and which version of it these headers are. For C and C++.
#ifndef VOLLEY_EXPORT_H
#define VOLLEY_EXPORT_H

#define VOLLEY_VERSION_MAJOR 0
#define VOLLEY_VERSION_MINOR 2
#define VOLLEY_VERSION_PATCH 0

// A game that links the static library defines VOLLEY_STATIC. The CMake target does that for it.
#if defined(VOLLEY_STATIC)
#define VOLLEY_API
#elif !defined(_WIN32)
#define VOLLEY_API __attribute__((visibility("default")))
#elif defined(VOLLEY_BUILDING_SHARED)
#define VOLLEY_API __declspec(dllexport)
#else
#define VOLLEY_API __declspec(dllimport)
#endif

#endif
