if not cpp.has_header('doctest/doctest.h')
  message('doctest was not found, so the tests are left out')
  subdir_done()
endif

source_dir = '-DGLASSNET_SOURCE_DIR="' + meson.project_source_root() + '"'
support = static_library('support', run_command(glob, 'support/*.cpp', check: true).stdout().split(),
  dependencies: with_stb, cpp_args: source_dir)
filter = get_option('b_sanitize') == 'none' ? [] : ['--test-suite-exclude=slow']

# Each folder is one program, and one translation unit.
foreach folder : run_command(glob, '*/', check: true).stdout().split()
  area = folder.strip('/')
  sources = run_command(glob, folder / '*.cpp', check: true).stdout().split()
  if sources.length() == 0 or area in ['support', 'reference', 'fuzz']
    continue
  endif
  libraries = with_stb
  macros = [source_dir]
  programs = []
  if area.startswith('cli')
    libraries = command_dep
    macros += '-DGLASSNET_COMMAND="' + command.full_path() + '"'
    programs = command
  elif area.startswith('examples')
    macros += '-DGLASSNET_EXAMPLES_DIR="' + examples_folder + '"'
    programs = examples
  endif
  program = executable('test-' + area, sources, link_with: support, dependencies: libraries,
    cpp_args: macros, override_options: unity)
  test(area, program, args: filter, depends: programs, timeout: 600)
endforeach
