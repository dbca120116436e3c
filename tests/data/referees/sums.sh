# A referee for 2 to 8 seats. In each round every seat picks 1, 2 or 3, and the highest sum wins.
# Each seat begins with a card from 0 to 9, which the seed deals.
#
# Usage: sh sums.sh turns|together|hidden|free [FAULT]
# Under `free` there are no lists. A FAULT is committed at the third step of a game.
mode=$1 fault=${2-}

value() { # Sets $found to what follows the key $1 in the request.
    found=${line#*\""$1"\":}
    [ "$found" = "$line" ] && found=
    found=${found%%[,\}]*}
    found=${found#\"}
    found=${found%\"}
}

answer() {
    row='' ranks='' legal='' views='' seat=0
    moves='["1","2","3"]'
    [ "$mode" = free ] && moves=null
    while [ $seat -lt "$seats" ]; do
        eval "sum=\$sum$seat"
        row="$row$sum "
        ranks="$ranks,-$sum"
        if [ "$mode" = together ] || [ "$mode" = free ] || [ $((plies % seats)) = $seat ]; then
            legal="$legal,\"$seat\":$moves"
            views="$views,\"$seat\":{\"rows\":[\"own $sum\"],\"state\":{\"own\":$sum}}"
        fi
        seat=$((seat + 1))
    done
    shown="\"rows\":[\"all $row\"],\"state\":{\"plies\":$plies}"
    if [ $plies -ge $((${rounds:-2} * seats)) ]; then
        echo "{\"ranks\":[${ranks#,}],\"reason\":\"=last, round\",$shown}"
    else
        echo "{\"legal\":{${legal#,}},\"views\":{${views#,}},$shown}"
    fi
}

start() {
    value seats; seats=$found
    value rounds; rounds=$found
    value seed
    plies=0 steps=0 seat=0
    while [ $seat -lt "$seats" ]; do
        eval "sum$seat=$(((found >> (3 * seat)) % 10))"
        seat=$((seat + 1))
    done
    answer
}

step() {
    steps=$((steps + 1))
    if [ $steps = 3 ]; then
        case $fault in
        crash) echo "out of luck" >&2; exit 7 ;;
        crash-if-told) if [ -e told ]; then echo "out of luck" >&2; exit 7; fi ;;
        hang) sleep 60 ;;
        nonsense) echo '{"legal":{"0":[]}}'; return ;;
        twice) answer ;;
        own-chance) sum0=$((sum0 + $$)) ;;
        refuses) echo '{"illegal":{"0":"not today"}}'; return ;;
        esac
    fi
    illegal=''
    for seat in 0 1 2 3 4 5 6 7; do
        value $seat
        case $found in '' | 1 | 2 | 3 | null) ;; *) illegal="$illegal,\"$seat\":\"that is no pick\"" ;; esac
    done
    if [ -n "$illegal" ]; then
        echo "{\"illegal\":{${illegal#,}}}"
        return
    fi
    for seat in 0 1 2 3 4 5 6 7; do
        value $seat
        [ -z "$found" ] && continue
        [ "$found" = null ] && found=0
        eval "sum$seat=\$((sum$seat + found))"
        plies=$((plies + 1))
    done
    answer
}

while read -r line; do
    case $line in
    *'"hello"'*)
        hidden=false chance=true
        [ "$mode" = hidden ] && hidden=true
        [ "$fault" = denies-chance ] && chance=false
        echo "starting"
        echo "{\"game\":\"sums\",\"seats\":[2,8],\"chance\":$chance,\"hidden\":$hidden,\"settings\":[\"rounds\"]}"
        ;;
    *'"start"'*) start ;;
    *) step ;;
    esac
done
