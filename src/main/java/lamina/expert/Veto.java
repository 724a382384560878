package lamina.expert;

import lamina.model.wording.Wording;
import lamina.select.Candidate;
import lamina.select.Described;
import lamina.select.Transient;

/** Hard knowledge: this candidate is refused. */
public record Veto(Candidate candidate, String reason) implements Described, Transient {
    @Override
    public String describe() {
        return "veto (" + reason + ") on: " + Wording.of(candidate.feature());
    }
}
