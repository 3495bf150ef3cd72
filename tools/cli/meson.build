libraries = with_stb + [dependency('dl')]
foreach name : ['cxxopts', 'nlohmann_json', 'pugixml', 'yaml-cpp', 'zlib']
  libraries += dependency(name, include_type: 'system')
endforeach
# See frame/lazy_library.hpp.
foreach name : ['fontconfig', 'harfbuzz', 'libarchive', 'libcrypto', 'libcurl', 'libheif',
    'libwebp', 'libwebpdemux']
  libraries += dependency(name, include_type: 'system').partial_dependency(
    compile_args: true, includes: true, link_args: host_machine.system() != 'linux')
endforeach
cpp.has_header('protozero/pbf_reader.hpp', required: true)

# The catalogue and the class names become part of the command.
embedded = ''
paths = run_command(glob, '../../weights/*.json', '../../weights/*.txt', check: true)
foreach path : paths.stdout().split()
  embedded += '{"' + fs.name(path) + '", R"embedded(' + fs.read(path) + ')embedded"},\n'
endforeach
configure_file(input: 'weights/embedded_files.inc.in', output: 'embedded_files.inc',
  configuration: {'EMBEDDED_FILES': embedded})

# Everything but main, so that tests can link it. Each folder is one translation unit.
folders = []
foreach folder : run_command(glob, '*/', check: true).stdout().split()
  sources = run_command(glob, folder / '**/*.cpp', check: true).stdout().split()
  if sources.length() > 0
    folders += static_library(folder.strip('/'), sources,
      include_directories: '..', dependencies: libraries, override_options: unity,
      cpp_args: '-DGLASSNET_VERSION="' + meson.project_version() + '"')
  endif
endforeach
command_dep = declare_dependency(link_with: folders, include_directories: '..',
  dependencies: libraries)
