# How a printed sheet becomes a picture. A pair is a span from which a value is drawn.
#
# skew:        at most, in degrees
# perspective: at most, how much nearer one edge is than the other
# curl:        how far curved paper moves a line, in pixels at 150 dpi
# desk:        the margin around the paper, in the same pixels
# turned:      the share of pages that lie on their side or upside down
# paper:       brightness of white; tint and shadow are the shares of it that they take
# blur, grain: standard deviations, in pixels and in grey levels
version: 1
qualities:
  clean: {dpi: [200, 200]}
  mild_scan: {dpi: [150, 150], grey: true, skew: 0.8, paper: [0.97, 0.97], blur: [0.35, 0.35], grain: 3, jpeg: [80, 80]}
  scanned: {dpi: [150, 200], skew: 1.8, paper: [0.92, 0.99], tint: 0.03, shadow: [0, 0.04], blur: [0.5, 0.85], grain: 5, jpeg: [55, 80]}
  photographed:
    dpi: [120, 145]
    skew: 4
    perspective: 0.14
    curl: [6, 18]
    desk: [30, 90]
    turned: 0.2
    paper: [0.8, 0.95]
    tint: 0.16
    shadow: [0.2, 0.45]
    blur: [0.45, 0.75]
    grain: 4
    jpeg: [60, 82]
