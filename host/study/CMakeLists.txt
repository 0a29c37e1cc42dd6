option(VOLLEY_MPI "Let studies run under mpirun, if MPI is installed" ON)

add_library(volley_study STATIC
  arguments.cpp
  cluster.cpp
  cores.cpp
  dealer.cpp
  ledger.cpp
  merge.cpp
  plan.cpp
  replacement.cpp
  same_study.cpp
  study.cpp
  study_names.cpp
  trials.cpp
  workers.cpp
)
find_package(Threads REQUIRED)
target_link_libraries(volley_study PUBLIC volley_api volley_record volley_scenario PRIVATE fmt::fmt Threads::Threads)

if(VOLLEY_MPI)
  find_package(MPI COMPONENTS C)
endif()
if(VOLLEY_MPI AND MPI_C_FOUND)
  target_sources(volley_study PRIVATE cluster_mpi.cpp)
  target_compile_definitions(volley_study PUBLIC VOLLEY_HAS_MPI PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(volley_study PRIVATE MPI::MPI_C)
endif()
