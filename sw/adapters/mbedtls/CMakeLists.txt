# Builds the adapter and libzecc into mbedTLS's own libmbedcrypto, so that programs link as before.
# Add this folder after mbedTLS's, or set MBEDTLS_SOURCE_DIR and have it add mbedTLS itself.
cmake_minimum_required(VERSION 3.18)
project(zecc_mbedtls LANGUAGES C)

option(ZECC_MBEDTLS_HARDENED "Use secrets only in the core's hardened mode" OFF)

set(crypto "${MBEDTLS_TARGET_PREFIX}mbedcrypto")
if(NOT TARGET ${crypto})
  set(MBEDTLS_SOURCE_DIR "" CACHE PATH "The source of mbedTLS 3.6")
  if(NOT EXISTS "${MBEDTLS_SOURCE_DIR}/library/ecp.c")
    message(FATAL_ERROR "Set MBEDTLS_SOURCE_DIR to the source of mbedTLS 3.6, or add mbedTLS first.")
  endif()
  option(ENABLE_PROGRAMS "Build mbedTLS's programs" OFF)
  option(ENABLE_TESTING "Build mbedTLS's tests" OFF)
  add_subdirectory("${MBEDTLS_SOURCE_DIR}" mbedtls)
endif()

get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}/../../.." ABSOLUTE)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(platform "${root}/drivers/linux/user" "${root}/sw/libzecc/linux")
  find_package(Threads REQUIRED)
  set(system_libraries ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS})
else()
  set(platform "${root}/drivers/baremetal")
endif()
set(shared "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/drivers/core" ${platform})
set(headers ${shared} "${root}/sw/libzecc/include")

list(TRANSFORM shared APPEND "/*.c" OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns} "${root}/sw/libzecc/src/*.c")
add_library(zecc_mbedtls OBJECT ${sources})
target_include_directories(zecc_mbedtls PRIVATE
  "${root}/drivers/linux/module" "${root}/drivers/sim"
  $<TARGET_PROPERTY:${crypto},INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(zecc_mbedtls PRIVATE
  _GNU_SOURCE $<$<BOOL:${ZECC_MBEDTLS_HARDENED}>:ZECC_MBEDTLS_HARDENED>
  $<TARGET_PROPERTY:${crypto},INTERFACE_COMPILE_DEFINITIONS>)
target_compile_options(zecc_mbedtls PRIVATE
  -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${ZECC_WERROR}>:-Werror>)
set_target_properties(zecc_mbedtls PROPERTIES C_STANDARD 99)
if(USE_SHARED_MBEDTLS_LIBRARY)
  set_target_properties(zecc_mbedtls PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

foreach(target ${crypto} ${crypto}_static)
  if(TARGET ${target})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:zecc_mbedtls>)
    target_link_libraries(${target} PUBLIC ${system_libraries})
    foreach(folder IN LISTS headers)
      target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}>)
    endforeach()
    # A user's own file must include the hooks instead; adapter.h checks that it does.
    if(NOT MBEDTLS_USER_CONFIG_FILE)
      target_compile_definitions(${target} PUBLIC
        $<BUILD_INTERFACE:MBEDTLS_USER_CONFIG_FILE="zecc_mbedtls_hooks.h">)
    endif()
  endif()
endforeach()
