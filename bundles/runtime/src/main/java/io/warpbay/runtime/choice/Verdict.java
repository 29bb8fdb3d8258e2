package io.warpbay.runtime.choice;

import io.warpbay.report.Report;
import java.util.List;

/**
 * Whether an offer can be used, and why it stands where it does.
 *
 * @param isSetAside whether only an operator's swap rules it out, so that another swap can choose it
 */
public record Verdict(DescribedOffer offered, boolean usable, List<String> reasons, boolean isSetAside) {
    Verdict(DescribedOffer offered, boolean usable, List<String> reasons) {
        this(offered, usable, reasons, false);
    }

    public Report.Candidate toCandidate() {
        return new Report.Candidate(
                offered.provider().name(), offered.version(), offered.root(), usable || isSetAside, reasons);
    }
}
