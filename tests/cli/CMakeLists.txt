volley_test(cli
  SOURCES
    bench_test.cpp
    explain_test.cpp
    path_test.cpp
    run_test.cpp
    save_test.cpp
    usage_test.cpp
  LIBRARIES volley_commands volley_benches)
add_dependencies(cli_tests volley)
