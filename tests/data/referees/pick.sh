# A bot that always plays $1. Given `crash`, it exits at its first turn.
# If $SEEN names a file, it adds to that every line that it is sent.
while read -r line; do
    [ -n "${SEEN-}" ] && printf '%s\n' "$line" >>"$SEEN"
    case $line in
    *'"turn"'*)
        if [ "$1" = crash ]; then
            echo "no pick today" >&2
            exit 1
        fi
        printf '{"move":"%s","score":1}\n' "$1"
        ;;
    *) echo '{"ready":true,"wants":["seat","seats","seed","legal","board","rows","state","start","moves","new_moves","game-over"]}' ;;
    esac
done
