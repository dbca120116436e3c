#!/bin/sh
# Gradescope runs this once, as root, to build the autograder's image.
# Put a Linux build of `replay` beside it, and zip the files of this folder without submissions/.
set -eu
chmod +x /autograder/source/replay
/autograder/source/replay --version
