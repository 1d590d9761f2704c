# What `cmake --install` and CPack put in place.

install(TARGETS kernscope)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES packaging/completion/kernscope.bash RENAME kernscope
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
foreach(folder site-functions vendor-completions) # Debian's zsh looks in the second under /usr
  install(FILES packaging/completion/_kernscope DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
endforeach()

# The man pages take their options from the program's own help, so the two cannot disagree.
file(GLOB man_sources CONFIGURE_DEPENDS packaging/man/*)
add_custom_command(
  OUTPUT man1/kernscope.1
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/man/build $<TARGET_FILE:kernscope> man1
  DEPENDS kernscope ${man_sources})
add_custom_target(man ALL DEPENDS man1/kernscope.1)
install(DIRECTORY ${PROJECT_BINARY_DIR}/man1 DESTINATION ${CMAKE_INSTALL_MANDIR})

if(KERNSCOPE_STATIC)
  # The libraries inside the binary ask that their notices go with it.
  foreach(package libc6-dev libyaml-dev libsqlite3-dev libisal-dev libmd-dev
                  libutf8proc-dev libxxhash-dev libiberty-dev)
    get_filename_component(notice /usr/share/doc/${package}/copyright REALPATH)
    install(FILES ${notice} RENAME ${package} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses OPTIONAL)
  endforeach()
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME kernscope-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
else()
  set(CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The kernscope authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Tells what limits a GPU or NPU kernel, and what to change")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Analyses AMD, Huawei Ascend and NVIDIA profiles, and AMDGPU and SASS assembly.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
include(CPack)
