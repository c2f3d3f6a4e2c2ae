cmake_minimum_required(VERSION 3.20)
project(cuda-migrate VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Finds and fixes what a newer CUDA toolkit rejects")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(CUDA_MIGRATE_TESTS "Build the tests and the catalog generator" ON)
option(CUDA_MIGRATE_WERROR "Treat compiler warnings as errors" OFF)
set(CUDA_MIGRATE_SANITIZE "" CACHE STRING "Value of -fsanitize=, such as address,undefined")

# One unit for each directory: most of the time to compile or lint a file goes
# into LLVM's headers. Names must therefore be unique within a directory.
option(CMAKE_UNITY_BUILD "Compile each directory as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# The build type of `./dev sanitize`. It keeps our assertions and the C++ library's.
set(CMAKE_CXX_FLAGS_SANITIZE "-O0 -gline-tables-only -D_GLIBCXX_ASSERTIONS")
if(CUDA_MIGRATE_SANITIZE MATCHES "fuzzer")
  string(APPEND CMAKE_CXX_FLAGS_SANITIZE " -O1")
endif()

include(cmake/Dependencies.cmake)
include(cmake/Helpers.cmake)

add_subdirectory(checks)
add_subdirectory(tool)
if(CUDA_MIGRATE_TESTS)
  add_subdirectory(test)
endif()
