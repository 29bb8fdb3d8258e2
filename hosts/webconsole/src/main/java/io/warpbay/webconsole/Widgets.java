package io.warpbay.webconsole;

import java.util.List;
import java.util.stream.Stream;

/** The parts that the page's sections are made of, in the console's styles. */
final class Widgets {
    /** The id of the form that all buttons submit. */
    static final String FORM = "changes";

    static final Html STYLE = Html.of("""
            <style>
            #warpbay { overflow-wrap: anywhere }
            #warpbay pre { white-space: pre-wrap }
            #warpbay button, #warpbay th, #warpbay td:last-child b { white-space: nowrap }
            #warpbay button { margin: 2px; width: auto; padding: 1px 8px }
            #warpbay button[aria-pressed=true] { font-weight: bold }
            #warpbay summary { cursor: pointer; margin: .4em }
            #warpbay h2 { margin: 1em 0 0; padding-left: 8px; font-size: 1em; text-align: left }
            #warpbay .alarm, #warpbay .alarm td { background: #b00020; color: white; font-weight: bold }
            #warpbay .warning { background: #ffe08a; color: black }
            #warpbay .fine { background: #e3f4e1; color: black }
            #warpbay > p { margin: 0 0 4px; padding: 4px 8px }
            </style>""");

    private Widgets() {}

    static Html alarm(String text) {
        return Html.of("<p class='alarm' role='alert'>%s</p>", text);
    }

    static Html section(String title, Html content) {
        return Html.of("<h2 class='ui-widget-header ui-corner-top buttonGroup'>%s</h2>%s", title, content);
    }

    static Html table(String id, List<String> headings, Stream<Html> rows) {
        return Html.of(
                "<table class='nicetable ui-widget' id='%s'><tr>%s</tr>%s</table>",
                id, headings.stream().map(heading -> Html.of("<th>%s</th>", heading)), rows);
    }

    static Html row(boolean isAlarming, Object... cells) {
        return Html.of(
                "<tr class='%s'>%s</tr>",
                isAlarming ? "alarm" : "", Stream.of(cells).map(cell -> Html.of("<td>%s</td>", cell)));
    }

    static Html button(String action, String subject, String label) {
        return Html.of("<button form='%s' name='%s' value='%s'>%s</button>", FORM, action, subject, label);
    }
}
