# "make" runs the spec and builds paper.pdf. To try another setting: make SET="--set train=0.4"
.PHONY: paper
paper:
	termhood run paper.yaml $(SET)
	pdflatex -interaction=nonstopmode -halt-on-error paper.tex
	pdflatex -interaction=nonstopmode -halt-on-error paper.tex
