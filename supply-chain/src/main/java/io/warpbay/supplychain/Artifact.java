package io.warpbay.supplychain;

/** Maven's coordinates, with an empty classifier if there is none. */
record Artifact(String group, String name, String version, String classifier) {
    static final String OWN_GROUP = "io.warpbay";

    boolean isOwn() {
        return group.equals(OWN_GROUP);
    }

    String purl() {
        return "pkg:maven/" + group + "/" + name + "@" + version
                + (classifier.isEmpty() ? "" : "?classifier=" + classifier);
    }

    @Override
    public String toString() {
        return group + ":" + name + ":" + version;
    }
}
