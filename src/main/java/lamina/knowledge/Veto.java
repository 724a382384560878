package lamina.knowledge;

/** Hard knowledge: this candidate is refused. */
public record Veto(Candidate candidate, String reason) implements Transient {}
