// An SVG picture, to be saved as a PNG.
#set text(font: "Libertinus Serif")
#set page(width: auto, height: auto, margin: 2pt, fill: white)
#image(bytes(json(bytes(sys.inputs.data))), format: "svg")
