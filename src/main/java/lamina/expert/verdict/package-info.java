/** Tests each piece of soft knowledge against the data. rules/verdicts.drl gives the verdicts, and withdraws what fails. */
@NullMarked
package lamina.expert.verdict;

import org.jspecify.annotations.NullMarked;
