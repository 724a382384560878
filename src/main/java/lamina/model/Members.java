package lamina.model;

/**
 * A feature's members, compiled.
 *
 * @param places for each member, where the bin of each of the lookup's tests stands
 */
record Members(Lookup lookup, int regions, int[][] places, int[] signs) {
    /** One member's region, or the number of regions if it has none. */
    int region(int[] bins, int member) {
        return lookup.region(bins, places[member]);
    }
}
