find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_path(ISAL_INCLUDE_DIR isa-l/igzip_lib.h REQUIRED)
find_library(ISAL_LIBRARY isal REQUIRED)

add_library(volley_record STATIC
  csv.cpp
  event_match.cpp
  hash_kind.cpp
  recorder.cpp
  recording.cpp
  repair.cpp
  replay.cpp
  run_layout.cpp
  run_writer.cpp
  store/file.cpp
  store/hdf5.cpp
  store/output.cpp
  store/table.cpp
  study_csv.cpp
  study_file.cpp
  study_header.cpp
  study_layout.cpp
  study_row.cpp
)
target_include_directories(volley_record SYSTEM PRIVATE ${HDF5_INCLUDE_DIRS} ${ISAL_INCLUDE_DIR})
target_link_libraries(volley_record
  PUBLIC volley_api volley_files
  PRIVATE volley_scenario fmt::fmt HDF5::HDF5 ${ISAL_LIBRARY} Threads::Threads)
if(TARGET volley_engine)
  target_link_libraries(volley_record PUBLIC volley_engine)
endif()
target_compile_definitions(volley_record PRIVATE VOLLEY_RELEASE="${PROJECT_VERSION}")
