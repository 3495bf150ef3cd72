examples = []
examples_folder = meson.current_build_dir()
foreach source : run_command(glob, '*.cpp', check: true).stdout().split()
  examples += executable(fs.stem(source), source, dependencies: with_stb)
endforeach
