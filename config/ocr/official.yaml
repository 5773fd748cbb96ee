# PaddleOCR's own weights, fetched from its model hub on first use.
engine: paddleocr
weights: official # or folder, on a closed network
folder: null # holds one folder per model, each with inference.onnx and inference.yml
detection_model: PP-OCRv6_small_det
recognition_model: PP-OCRv6_small_rec
detection_side: 1280 # pixels on the long side; raise it for small print
box_threshold: 0.5
