#!/usr/bin/env bash
# Draws the manual's pictures into docs/pictures/. WICK_BUILD_DIR moves the build out of build/.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

require_packages ffmpeg gifsicle fonts-roboto-unhinted
for program in ffmpeg gifsicle; do command -v $program >/dev/null || fail "$program is not installed."; done

pictures=$root/docs/pictures
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$pictures"/{modules,recipes}
unset DISPLAY WAYLAND_DISPLAY # Off screen, a picture has the size that is asked for.

# still EXAMPLE FRAMES WIDTH HEIGHT CROP [SIZE]: the crop is width:height:x:y, and becomes SIZE, or 400:300.
still() {
    "$root/scripts/run.sh" "$1" --frames "$2" --width "$3" --height "$4" --screenshot "$scratch/$1.png" >/dev/null
    ffmpeg -v error -y -i "$scratch/$1.png" -vf "crop=$5,scale=${6:-400:300}:flags=area" -pix_fmt rgb24 -pred mixed \
        "$pictures/$1.png"
}

still galaxy 2 2560 1440 2560:1440:0:0 1280:720
still arena 148 1600 960 1600:960:0:0 800:480
still dungeon 180 1600 960 1600:960:0:0 800:480
"$root/scripts/run.sh" editor "$root/assets/effects/explosion.json" --frames 20 --screenshot "$scratch/editor.png" >/dev/null
ffmpeg -v error -y -i "$scratch/editor.png" -pix_fmt rgb24 -pred mixed "$pictures/editor.png"
still candle 120 800 600 800:600:0:0
still rain 30 1200 900 1200:900:0:0
still confetti 90 3200 1920 640:480:1280:720
still smoke 360 1500 1500 720:540:390:570
still sparks 420 667 400 480:360:93:40
still bounce 300 800 480 640:480:0:0

# family NAME PAGE...: those pages of the gallery, side by side and with their names.
family() {
    local page inputs=()
    for page in "${@:2}"; do
        "$root/scripts/run.sh" gallery --page "$page" --frames 140 --width 640 --height 480 --screenshot "$scratch/page.png" >/dev/null
        ffmpeg -v error -y -i "$scratch/page.png" \
            -vf "scale=320:240:flags=area, drawtext=text=$page:font=Roboto:fontsize=15:fontcolor=white:x=10:y=10" "$scratch/$page.png"
        inputs+=(-i "$scratch/$page.png")
    done
    ffmpeg -v error -y "${inputs[@]}" -filter_complex "hstack=$(($# - 1))" -pix_fmt rgb24 -pred mixed "$pictures/modules/$1.png"
}

family emission Rate Burst RateOverDistance
family timelines Timeline OverCycle
family shapes Circle Cone MeshSurface
family velocities Velocity BoxVelocity NormalVelocity
family forces Attractor Vortex CurlNoise
family steering DirectionOverLife Orbit FollowPath
family colliders PlaneCollider SphereCollider BoxCollider
family regions KillBox KillSphere Wrap
family world WorldForces WorldColliders TileMapCollider
family guidance Homing Beam
family looks RandomColor Flipbook ColorBySpeed
family variety SizeBetween RandomHue RotationFromHeading

require_packages "${test_packages[@]}"
configure "$build/test" -DCMAKE_BUILD_TYPE=Release -DWICK_TEST_DOCS=ON
cmake --build "$build/test" --parallel "$jobs" --target recipe_tests
WICK_PICTURES=$pictures/recipes ctest --test-dir "$build/test" --output-on-failure --tests-regex '^docs.recipes'

# Each frame of the animation is a run of its own: the same seed gives the same show.
first=260 count=44 overlap=4 rate=15
"$root/scripts/run.sh" fireworks --help >/dev/null
for ((i = 0; i < count; i++)); do
    "$build/examples/fireworks" --frames $((first + i * 60 / rate)) --width 1440 --height 720 \
        --screenshot "$scratch/frame$i.png" >/dev/null
done

# The first frames are faded in over the last, so that it loops without a jump.
ffmpeg -v error -y -framerate $rate -i "$scratch/frame%d.png" -filter_complex "
    scale=720:360:flags=area, split [a][b];
    [a] trim=start_frame=$overlap, setpts=PTS-STARTPTS [body];
    [b] trim=end_frame=$overlap, format=rgba, fade=in:nb_frames=$overlap:alpha=1,
        setpts=PTS+$((count - 2 * overlap))/$rate/TB [start];
    [body][start] overlay=format=rgb, split [c][d];
    [c] palettegen=max_colors=128 [palette];
    [d][palette] paletteuse=dither=none" "$scratch/fireworks.gif"
gifsicle --optimize=3 --lossy=50 "$scratch/fireworks.gif" --output "$pictures/fireworks.gif"

du -sh "$pictures"
