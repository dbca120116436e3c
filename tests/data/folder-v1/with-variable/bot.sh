# Repeats its TOKEN wherever it can, and crashes at its second move of a game.
while read -r line; do
    case $line in
    *'"turn"'*)
        echo "the token is $TOKEN" >&2
        [ "$has_moved" ] && exit 1
        has_moved=yes
        moves=${line#*'"legal":["'}
        echo "{\"move\": \"${moves%%'"'*}\", \"comment\": \"with $TOKEN\"}"
        ;;
    *)
        has_moved=
        echo '{"ready": true}'
        ;;
    esac
done
