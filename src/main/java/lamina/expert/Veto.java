package lamina.expert;

import lamina.knowledge.Candidate;
import lamina.knowledge.Described;
import lamina.knowledge.Transient;
import lamina.model.Wording;

/** Hard knowledge: this candidate is refused. */
public record Veto(Candidate candidate, String reason) implements Described, Transient {
    @Override
    public String describe() {
        return "veto (" + reason + ") on: " + Wording.of(candidate.feature());
    }
}
