package lamina.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lamina.model.Condition;
import lamina.model.Region;

/**
 * The region of each category, where there are too many regions to test one by one.
 *
 * @param regions for each text that a region names, the index of the first that does, in digits
 * @param missing the index of the first region that takes a missing value, or the number of regions
 */
record CategoryTable(Map<String, String> regions, int missing) {
    /** Past this many regions, a table is looked up where one can be, since each test costs an engine memory. */
    static final int MANY_REGIONS = 32;

    /** Nothing unless the regions are many, and each is a set of texts on the first axis. */
    static Optional<CategoryTable> of(List<Region> regions) {
        Map<String, String> found = new LinkedHashMap<>();
        int missing = regions.size();
        for (int region = 0; region < regions.size(); region++) {
            List<Condition> conditions = regions.get(region).conditions();
            if (conditions.size() != 1 || !(conditions.get(0) instanceof Condition.Among among) || among.axis() != 0) {
                return Optional.empty();
            }
            for (String value : among.values()) {
                found.putIfAbsent(value, Integer.toString(region));
            }
            missing = among.orMissing() ? Math.min(missing, region) : missing;
        }
        return regions.size() > MANY_REGIONS ? Optional.of(new CategoryTable(found, missing)) : Optional.empty();
    }
}
