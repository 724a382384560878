package lamina.pls0.overlay;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import lamina.model.Member;
import lamina.pls0.Structure;

/** Two subspaces whose utilities do not line up. It outlasts the round, so the pair is not tried again. */
public record Dissimilar(Set<Member> pair) {
    public static Dissimilar of(Overlay overlay) {
        return new Dissimilar(Set.copyOf(overlay.members()));
    }

    /** The subspaces that were found dissimilar to a structure's first member. */
    public static Set<Member> to(Structure structure, List<Dissimilar> found) {
        Member own = structure.members().get(0);
        return found.stream()
                .filter(dissimilar -> dissimilar.pair.contains(own))
                .flatMap(dissimilar -> dissimilar.pair.stream())
                .filter(member -> !member.equals(own))
                .collect(Collectors.toSet());
    }
}
