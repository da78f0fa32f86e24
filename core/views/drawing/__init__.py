"""The board as SVG, for the table's page, the HTML report and pictures.

Every shape carries its own plain colours, so a drawing needs no stylesheet. It also carries a class, by which the
table's page recolours it for a dark screen.
"""
