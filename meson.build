project('glassnet', 'cpp', version: '0.2.0', license: 'MIT', meson_version: '>=1.0',
  default_options: ['cpp_std=c++20', 'warning_level=3', 'debug=false', 'optimization=2'])

# The library: headers and nothing else. A project that depends on glassnet gets only this.
# Only io/image_file.hpp needs stb, and says so if it is missing. Its code is compiled in, not linked.
stb = dependency('stb', required: false, include_type: 'system')
glassnet_dep = declare_dependency(
  include_directories: include_directories('include', is_system: meson.is_subproject()),
  dependencies: [dependency('threads'), stb.partial_dependency(compile_args: true, includes: true)])
meson.override_dependency('glassnet', glassnet_dep)

if meson.is_subproject()
  subdir_done()
endif

fs = import('fs')
cpp = meson.get_compiler('cpp')
add_project_arguments(
  cpp.get_supported_arguments('-Wshadow', '-Wconversion', '-Wno-sign-conversion',
    '-Wno-subobject-linkage'),
  language: 'cpp')
if not get_option('debug')
  add_project_arguments('-DNDEBUG', language: 'cpp')
endif

# Meson has no patterns of its own. After adding a file, run "meson setup --reconfigure".
glob = [import('python').find_installation(), '-c', '''
import glob, sys
for pattern in sys.argv[1:]: print(*sorted(glob.glob(pattern, recursive=True)), sep="\n")''']
unity = ['unity=on', 'unity_size=1000']

# The kernels are compiled once for all our programs, and optimised even in a debug build.
separate = '-DGLASSNET_SEPARATE_KERNELS'
kernels = declare_dependency(compile_args: separate, link_with: static_library('kernels',
  'tools/kernels.cpp', cpp_args: separate, dependencies: glassnet_dep,
  override_options: ['optimization=2']))

with_stb = [glassnet_dep, kernels]

subdir('tools/cli')
command = executable('glassnet', 'tools/cli/main.cpp', dependencies: command_dep, install: true)
install_subdir('include/glassnet', install_dir: get_option('includedir'))
import('pkgconfig').generate(name: 'glassnet', description: 'Runs and trains MobileNetV2 and SSDLite',
  extra_cflags: '-pthread', libraries: '-pthread')

subdir('examples')
subdir('bench')
subdir('tests')
