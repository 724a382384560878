package lamina.search;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A domain with one goal, in which every move costs the same and can be taken back. */
public interface Puzzle<S> extends Domain<S> {
    S goal();

    /** The end of a random walk from the goal that never turns straight back unless it must. */
    default S scramble(int moves, SplittableRandom random) {
        S before = goal();
        S state = before;
        for (int move = 0; move < moves; move++) {
            List<S> onward = new ArrayList<>(successors(state));
            if (onward.size() > 1) {
                onward.remove(before);
            }
            before = state;
            state = onward.get(random.nextInt(onward.size()));
        }
        return state;
    }
}
