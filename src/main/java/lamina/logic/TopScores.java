package lamina.logic;

import java.util.ArrayList;
import java.util.List;

/** Keeps the items with the highest scores, one for each key. Of equals, the earlier stays. */
public final class TopScores<T> {
    private record Entry<T>(double score, long key, T item) {}

    private final int most;
    private final List<Entry<T>> entries = new ArrayList<>();
    private double bar = Double.NEGATIVE_INFINITY;

    public TopScores(int most) {
        this.most = most;
    }

    /** The score that an item has to beat. */
    public double bar() {
        return bar;
    }

    public void offer(double score, long key, T item) {
        if (!(score > bar)) {
            return;
        }
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).key() == key) {
                if (entries.get(i).score() >= score) {
                    return;
                }
                entries.remove(i);
                break;
            }
        }
        int place = entries.size();
        while (place > 0 && entries.get(place - 1).score() < score) {
            place--;
        }
        entries.add(place, new Entry<>(score, key, item));
        if (entries.size() > most) {
            entries.remove(most);
        }
        if (entries.size() == most) {
            bar = entries.get(most - 1).score();
        }
    }

    /** Best first. */
    public List<T> items() {
        return entries.stream().map(Entry::item).toList();
    }
}
