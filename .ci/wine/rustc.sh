# Answers one request of rustc.c. Its files begin with $1, and `sysroot` and `rustc` are beside them.
stem=$1
spool=$(dirname "$stem")
mapfile -d '' words <"$stem.words"
touch "$stem.stdin"

cd "${words[0]}" &&
    env -i PATH=/usr/bin:/bin "$spool/rustc" --target x86_64-pc-windows-gnu --sysroot "$spool/sysroot" "${words[@]:1}" \
        <"$stem.stdin" >"$stem.stdout" 2>"$stem.stderr"
echo $? >"$stem.draft"
mv "$stem.draft" "$stem.status"
