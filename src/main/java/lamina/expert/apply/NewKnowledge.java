package lamina.expert.apply;

import java.util.List;
import lamina.expert.Suggestion;

/** The facts that the expert's rules added in a round, for the next to try. */
public record NewKnowledge(int round, List<Suggestion> facts) {
    public NewKnowledge {
        facts = List.copyOf(facts);
    }
}
