cmake_minimum_required(VERSION 3.16)
project(kernscope VERSION 0.2.0 LANGUAGES C)

option(KERNSCOPE_WERROR "Treat compiler warnings as errors" OFF)
option(KERNSCOPE_STATIC "Link statically, for the tarball" OFF)
option(KERNSCOPE_MPI "Also build kernscope-mpi, which divides a job's ranks among MPI processes" OFF)
set(KERNSCOPE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O2 -g")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(CTest)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
if(KERNSCOPE_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  add_link_options(-static)
  link_directories(${PROJECT_BINARY_DIR}/isal)
endif()
pkg_check_modules(LIBS REQUIRED IMPORTED_TARGET yaml-0.1 sqlite3 libisal libmd libutf8proc)
find_library(IBERTY iberty REQUIRED)

# Without fused multiply-adds, the vector and portable paths give the same bits.
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_definitions(_GNU_SOURCE KS_VERSION="${PROJECT_VERSION}")
if(KERNSCOPE_WERROR)
  add_compile_options(-Werror)
endif()
if(KERNSCOPE_SANITIZE)
  add_compile_options(-O1 -fsanitize=${KERNSCOPE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${KERNSCOPE_SANITIZE})
endif()

file(GLOB base_sources CONFIGURE_DEPENDS src/base/*.c)
add_library(ks_base STATIC ${base_sources})
target_include_directories(ks_base PUBLIC src)
target_link_libraries(ks_base PUBLIC PkgConfig::LIBS ${IBERTY} Threads::Threads m)

# The catalog is parsed once, here, and compiled in.
add_executable(embed_catalog tools/embed_catalog.c)
target_link_libraries(embed_catalog ks_base)
file(GLOB_RECURSE catalog_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} catalog/*.yaml)
add_custom_command(
  OUTPUT builtin_catalog.c
  COMMAND embed_catalog ${PROJECT_BINARY_DIR}/builtin_catalog.c ${catalog_files}
  DEPENDS embed_catalog ${catalog_files}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# So are the reports' styles, scripts and SQL: src/report/web/page.css is the string ks_web_page_css.
file(GLOB_RECURSE text_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src/report
     src/report/*.css src/report/*.js src/report/*.sql)
foreach(file ${text_files})
  string(MAKE_C_IDENTIFIER ks_${file} name)
  add_custom_command(
    OUTPUT ${name}.c
    COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_SOURCE_DIR}/src/report/${file} -DOUTPUT=${name}.c
            -DNAME=${name} -P ${PROJECT_SOURCE_DIR}/tools/embed_text.cmake
    DEPENDS src/report/${file} tools/embed_text.cmake)
  list(APPEND text_sources ${name}.c)
endforeach()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/(base|cli)/[^/]*$")
add_library(ks_core STATIC ${core_sources} builtin_catalog.c ${text_sources})
target_link_libraries(ks_core PUBLIC ks_base)
# These interpret formulas, and guards against Spectre leave many hosts' indirect jumps unpredicted.
set_source_files_properties(src/formula/code.c src/formula/graph.c
                            PROPERTIES COMPILE_OPTIONS -fno-jump-tables)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/(main|team_[a-z]*)\\.c$")
add_library(ks_cli OBJECT ${cli_sources})
target_link_libraries(ks_cli PUBLIC ks_core)
add_executable(kernscope src/cli/main.c src/cli/team_alone.c)
target_link_libraries(kernscope ks_cli)

if(KERNSCOPE_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
  add_executable(kernscope-mpi src/cli/main.c src/cli/team_mpi.c)
  target_link_libraries(kernscope-mpi ks_cli MPI::MPI_C)
  install(TARGETS kernscope-mpi COMPONENT mpi EXCLUDE_FROM_ALL) # so no package depends on MPI
endif()

include(packaging/install.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
