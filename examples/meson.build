examples = []
examples_folder = meson.current_build_dir()
foreach source : run_command(glob, '*.cpp', check: true).stdout().split()
  examples += executable(fs.stem(source), source, dependencies: with_stb)
endforeach

# The lab is for learning: quick to compile, and with every index checked.
examples += executable('lab', 'lab/lab.cpp', dependencies: glassnet_dep, cpp_args: '-UNDEBUG',
  override_options: ['optimization=0'])
