# Each unit/test_*.c is a cmocka program, and each cli/test_*.py a unittest module that runs the
# binary named by $KERNSCOPE. None is part of the default build.
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
find_program(PYTHON python3)
if(NOT CMOCKA_FOUND OR NOT PYTHON)
  message(STATUS "The tests need cmocka and Python 3")
  return()
endif()

add_custom_target(tests DEPENDS kernscope)
if(KERNSCOPE_MPI)
  add_dependencies(tests kernscope-mpi)
endif()

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} ks_core PkgConfig::CMOCKA)
  add_dependencies(tests ${name})
  add_test(NAME unit/${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(source ${cli_tests})
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME cli/${name} COMMAND ${PYTHON} -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli/${name} PROPERTIES ENVIRONMENT KERNSCOPE=$<TARGET_FILE:kernscope>)
endforeach()
