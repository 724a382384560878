package lamina.pls0.overlay;

/**
 * A trial of recruiting, shedding or exchanging members.
 *
 * @param place among the trials that were made with it, from 1 for the one with most assurance
 * @param gain the assurance that it adds, in nats
 */
public record MemberChange(int place, double gain, Recruitment result) {}
