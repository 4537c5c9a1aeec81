# Builds cupbop's runtime for a translated program, as the library `cupbop_runtime`.

option(CUPBOP_NATIVE "Use all of this machine's vector instructions; the program may then not run on another" ON)

include(CheckCXXCompilerFlag)

if(CUPBOP_WORKERS)
  # The link step adds the runtime. After an edit any kernel may need fibers.
  add_library(cupbop_runtime INTERFACE)
  target_compile_options(cupbop_runtime INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-includecupbop/keeps_fibers.h>)
else()
  set(THREADS_PREFER_PTHREAD_FLAG ON)
  find_package(Threads REQUIRED)

  file(GLOB_RECURSE cupbop_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/core/*.cpp")
  if(APPLE)
    # A source there takes the place of the one of that name in core/.
    file(GLOB_RECURSE cupbop_port CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_LIST_DIR}/macos"
         "${CMAKE_CURRENT_LIST_DIR}/macos/*.cpp")
    foreach(name IN LISTS cupbop_port)
      list(REMOVE_ITEM cupbop_sources "${CMAKE_CURRENT_LIST_DIR}/core/${name}")
      list(APPEND cupbop_sources "${CMAKE_CURRENT_LIST_DIR}/macos/${name}")
    endforeach()
  endif()
  add_library(cupbop_runtime STATIC ${cupbop_sources})
  set_target_properties(cupbop_runtime PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
  target_compile_options(cupbop_runtime PRIVATE -O2 INTERFACE -Wno-psabi)
  target_include_directories(cupbop_runtime SYSTEM PUBLIC "${CMAKE_CURRENT_LIST_DIR}/include")
  target_link_libraries(cupbop_runtime PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})
endif()

# cupbop_use_compiled_kernels(SOURCE FILE DIGEST [FILE DIGEST]...)
#
# A source's compiled kernels were made from these files as they were at translation. After an edit they might compute
# something else than the source says, so they are left out, and the kernels run on fibers, straight from the source.
function(cupbop_use_compiled_kernels source)
  while(ARGN)
    list(POP_FRONT ARGN file translated)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(SHA256 "${CMAKE_CURRENT_SOURCE_DIR}/${file}" present)
    if(NOT present MATCHES "^${translated}")
      message(WARNING "${file} was edited, so the kernels of ${source} run on fibers, which is much slower. "
                      "Make the change in the CUDA source and translate it again.")
      return()
    endif()
  endwhile()

  set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_DEFINITIONS __CUPBOP_USE_COMPILED_KERNELS)
  if(NOT CUPBOP_WORKERS)
    check_cxx_compiler_flag(-march=native CUPBOP_HAS_MARCH_NATIVE)
  endif()
  if(CUPBOP_NATIVE AND CUPBOP_HAS_MARCH_NATIVE)
    set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS -march=native)
  endif()
endfunction()
