suites += {
  'ascendc_framework': files('ascendc_framework.cpp'),
  'ascendc_host': files('host.cpp'),
  'ascendc_sorts': files('ascendc_sorts.cpp'),
  'c_api': files('c_api.c'),
  'c_api_as_cpp': files('c_api_as_cpp.cpp'),
}
