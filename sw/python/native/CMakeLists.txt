# The ciphers of encrypted key files. Only the Python package needs them.
add_library(zecc_cipher MODULE cipher.c)
target_link_libraries(zecc_cipher PRIVATE zecc::mbedcrypto)
set_target_properties(zecc_cipher PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_compile_options(zecc_cipher PRIVATE
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow $<$<BOOL:${ZECC_WERROR}>:-Werror>)

if(SKBUILD)
  install(TARGETS zecc_cipher LIBRARY DESTINATION zecc)
endif()
