#!/usr/bin/env bash
# Gathers the GPU check into a folder that needs nothing installed: pack.sh FOLDER PROGRAM...
set -euo pipefail
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
folder=$1
shift

rm -rf "$folder"
mkdir -p "$folder"/{bin,lib,notices}
cp -r "$here/../../../scenarios" "$here/run.sh" "$folder"
for program in "$@"; do strip -o "$folder/bin/$(basename "$program")" "$program"; done

linked=$(ldd "$@")
loader=$(awk '$1 ~ /^\/.*\/ld-/ { print $1; exit }' <<<"$linked")
mapfile -t libraries < <(awk '$2 == "=>" { print $3 }' <<<"$linked" | sort -u)
# The driver loads these, and they must be of the same release as the C library.
libc=$(awk '$1 == "libc.so.6" { print $3; exit }' <<<"$linked")
libraries+=("$(dirname "$libc")"/{libdl.so.2,libpthread.so.0,librt.so.1})
cp -L "$loader" "$folder/lib/loader"
for library in "${libraries[@]}"; do
  cp -L "$library" "$folder/lib"
  # A package may list the file under /lib or /usr/lib, and a cross compiler has one of the same name.
  file=$(readlink -f "$library")
  package=$(dpkg-query --search "*${file#/usr}" 2>/dev/null | sed -n '1s/:.*//p') || continue
  [[ ! -e /usr/share/doc/$package/copyright ]] || cp "/usr/share/doc/$package/copyright" "$folder/notices/$package"
done
echo "Packed $(du -sm "$folder" | cut -f1) MB. Copy $folder to the machine with the GPU, and run its run.sh."
