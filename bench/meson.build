# This folder stays off the include path, where the script "compare" would hide <compare>.
benchmark_dep = dependency('benchmark', required: false, disabler: true)
benchmark_main = cpp.find_library('benchmark_main', required: false, disabler: true)
foreach source : run_command(glob, '*.cpp', check: true).stdout().split()
  executable(fs.stem(source), source, implicit_include_directories: false,
      dependencies: [with_stb, benchmark_main, benchmark_dep])
endforeach
