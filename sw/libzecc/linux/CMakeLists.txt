# The part of libzecc that finds a core under Linux, with the drivers that it chooses among.
find_package(Threads REQUIRED)
set(drivers "${PROJECT_SOURCE_DIR}/drivers")
file(GLOB sources CONFIGURE_DEPENDS *.c "${drivers}/linux/user/*.c")
target_sources(zecc PRIVATE ${sources})
target_include_directories(zecc
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>" "$<BUILD_INTERFACE:${drivers}/linux/user>"
  PRIVATE "${drivers}/linux/module" "${drivers}/sim")
target_compile_definitions(zecc PRIVATE _GNU_SOURCE)
target_link_libraries(zecc PRIVATE ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS})
