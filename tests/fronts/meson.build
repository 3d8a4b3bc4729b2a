suites += {
  'ascendc_copies': files('ascendc_copies.cpp'),
  'ascendc_crosslane': files('ascendc_crosslane.cpp'),
  'ascendc_framework': files('ascendc_framework.cpp'),
  'ascendc_host': files('host.cpp'),
  'ascendc_resources': files('ascendc_resources.cpp'),
  'ascendc_sorts': files('ascendc_sorts.cpp'),
  'ascendc_system': files('ascendc_system.cpp'),
  'c_api': files('c_api.c'),
  'c_api_as_cpp': files('c_api_as_cpp.cpp'),
  'c_api_copies': files('c_api_copies.c'),
  'c_api_copies_as_cpp': files('c_api_copies_as_cpp.cpp'),
  'c_api_system': files('c_api_system.c'),
}
