id: io.github.dupflag.Dupflag
runtime: org.gnome.Platform
runtime-version: '51'
sdk: org.gnome.Sdk
command: dupflag-gui

# A bundle would leave out translations that were kept in an extension.
separate-locales: false

# No file system and no network: files come and go through the portals.
finish-args:
  - --socket=wayland
  - --socket=fallback-x11
  - --share=ipc
  - --device=dri

cleanup:
  - /include
  - /lib/pkgconfig
  - /lib/libdupflag*
  - '*.a'

modules:
  # One source file; its configure script is too old to know 64-bit Arm.
  - name: libcsv
    buildsystem: simple
    build-commands:
      - cc $CFLAGS -fPIC -shared -Wl,-soname,libcsv.so.3 -o libcsv.so.3 libcsv.c $LDFLAGS
      - install -D -t /app/lib libcsv.so.3
      - ln -s libcsv.so.3 /app/lib/libcsv.so
      - install -D -m 644 -t /app/include csv.h
      - install -D -m 644 -t /app/share/licenses/libcsv COPYING.LESSER
    sources:
      - type: archive
        url: https://downloads.sourceforge.net/project/libcsv/libcsv/libcsv-3.0.3/libcsv-3.0.3.tar.gz
        sha256: d9c0431cb803ceb9896ce74f683e6e5a0954e96ae1d9e4028d6e0f967bebd7e4

  # The hash is inlined, so only the header is used.
  - name: xxhash
    buildsystem: simple
    build-commands:
      - make PREFIX=/app libxxhash.pc
      - install -D -m 644 -t /app/lib/pkgconfig libxxhash.pc
      - install -D -m 644 -t /app/include xxhash.h
      - install -D -m 644 -t /app/share/licenses/xxhash LICENSE
    sources:
      - type: archive
        url: https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz
        sha256: 3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c

  # Static, so that it does not take the place of a copy that the runtime's libraries use.
  - name: libdeflate
    buildsystem: simple
    build-commands:
      - make PREFIX=/app DISABLE_SHARED=1 CFLAGS="$CFLAGS -fPIC" install
      - install -D -m 644 -t /app/share/licenses/libdeflate COPYING
    cleanup:
      - /bin
    sources:
      - type: archive
        url: https://github.com/ebiggers/libdeflate/archive/refs/tags/v1.14.tar.gz
        sha256: 89e7df898c37c3427b0f39aadcf733731321a278771d20fc553f92da8d4808ac

  # The two version settings let this release build with CMake 4 and with C23 compilers.
  - name: libxlsxwriter
    buildsystem: cmake-ninja
    build-options:
      cflags: -std=gnu11
    config-opts:
      - -DCMAKE_POLICY_VERSION_MINIMUM=3.5
      - -DCMAKE_BUILD_TYPE=Release
      - -DCMAKE_INSTALL_LIBDIR=lib
      - -DBUILD_SHARED_LIBS=ON
    post-install:
      - install -D -m 644 -t /app/share/licenses/libxlsxwriter License.txt
    sources:
      - type: archive
        url: https://github.com/jmcnamara/libxlsxwriter/archive/refs/tags/RELEASE_1.1.4.tar.gz
        sha256: b379eb35fdd9c653ebe72485b9c992f612c7ea66f732784457997d6e782f619b

  - name: dupflag
    buildsystem: meson
    config-opts:
      - --libdir=lib
      - -Dtests=false
    sources:
      - type: dir
        path: ..
        skip: [.git, .flatpak-builder, build, build-ci, build-deb, build-flatpak, build-run]
