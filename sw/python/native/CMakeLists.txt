# What only the Python package needs: the ciphers of encrypted key files.
add_library(zecc_cipher MODULE cipher.c)
target_link_libraries(zecc_cipher PRIVATE zecc::mbedcrypto)
target_link_options(zecc_cipher PRIVATE LINKER:--exclude-libs,ALL)
zecc_strict_c99(zecc_cipher)
if(SKBUILD)
  install(TARGETS zecc_cipher LIBRARY DESTINATION zecc)
endif()
