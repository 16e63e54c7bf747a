# The wheel carries the library, and the sources from which it builds a simulator on first use.
# A wheel holds no links, so the library has its plain name.
install(TARGETS zecc LIBRARY DESTINATION zecc)
add_subdirectory(sw/python/native)

file(STRINGS hw/zecc.f rtl_files)
list(TRANSFORM rtl_files PREPEND hw/)
install(FILES
  ${rtl_files}
  drivers/core/zecc_bus.h drivers/core/zecc_status.h
  drivers/sim/zecc_sim.cpp drivers/sim/zecc_sim.h
  DESTINATION zecc/sim_sources)

set(MBEDTLS_LICENSE "" CACHE FILEPATH "mbedTLS's licence, if its code is linked into the wheel")
if(MBEDTLS_LICENSE)
  install(FILES "${MBEDTLS_LICENSE}" DESTINATION "${SKBUILD_METADATA_DIR}/licenses/mbedtls")
endif()
