find_file(PINWHEEL_TEST_FONT DejaVuSans.ttf PATHS /usr/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "DejaVuSans.ttf, for the tests of TTF fonts")
