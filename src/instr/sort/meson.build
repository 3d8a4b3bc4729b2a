sources += files(
  'bitsort.cpp',
  'merge.cpp',
  'mrgsort4.cpp',
  'proposals.cpp',
  'scores.cpp',
  'ties.cpp',
)
