cmake_minimum_required(VERSION 3.18)

file(STRINGS pyproject.toml version_line REGEX "^version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(zecc VERSION ${version} LANGUAGES C)

option(BUILD_SHARED_LIBS "Build libzecc as a shared library" ON)
option(ZECC_WERROR "Treat warnings as errors" OFF)

add_library(zecc
  drivers/core/zecc_core.c
  sw/libzecc/src/curves.c
  sw/libzecc/src/custom_curve.c
  sw/libzecc/src/device.c
  sw/libzecc/src/modular.c
  sw/libzecc/src/multiply.c
  sw/libzecc/src/private_key.c
  sw/libzecc/src/public_key.c
  sw/libzecc/src/selftest.c
  sw/libzecc/src/square_root.c
  sw/libzecc/src/status.c
)
target_include_directories(zecc PUBLIC drivers/core sw/libzecc/include)
set_target_properties(zecc PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_compile_options(zecc PRIVATE
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow $<$<BOOL:${ZECC_WERROR}>:-Werror>)

# The wheel carries the library, and the sources from which it builds a simulator on first use.
if(SKBUILD)
  install(TARGETS zecc LIBRARY DESTINATION zecc)
  file(STRINGS hw/zecc.f rtl_files)
  list(TRANSFORM rtl_files PREPEND hw/)
  install(FILES
    ${rtl_files} hw/zecc.f
    drivers/core/zecc_bus.h drivers/core/zecc_status.h
    drivers/sim/zecc_sim.cpp drivers/sim/zecc_sim.h
    DESTINATION zecc/sim_sources)
endif()
